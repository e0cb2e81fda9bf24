import pytest

from iremember_cli.lang.phones import normal_phone, phones_in, same_phone, sharing_a_phone


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("+33 (0)6 39 98 55 01", "+33639985501", True),
        ("+330639985501", "0033 6 39 98 55 01", True),
        ("+330639985501", "06.39.98.55.01", True),
        ("(+33) 639985501", "639985501", True),
        ("+52 1 55 1234 5678", "+52 55 1234 5678", True),
        ("+52 1 55 1234 5678", "55 1234 5678", True),
        ("+54 9 11 2345-6789", "+54 11 2345 6789", True),
        ("+54 9 11 2345-6789", "011 15 2345-6789", True),
        ("+54 11 2345-6789", "11 15 2345-6789", True),
        ("+216 98 765 432", "98765432", True),
        ("+20 100 123 4567", "٠١٠٠١٢٣٤٥٦٧", True),
        ("+1 202 555 0143", "1 (202) 555-0143", True),
        ("+39 06 1234 5678", "06 1234 5678", True),
        ("447700900456", "07700 900456", True),
        ("+33639985501", "+34639985501", False),
        ("+33639985501", "07 39 98 55 01", False),
        ("+33698765432", "98 765 432", False),
    ],
)
def test_numbers_are_compared_however_they_are_written(a, b, same):
    a, b = normal_phone(a), normal_phone(b)
    assert same_phone(a, b) == same_phone(b, a) == same


def test_a_national_number_that_fits_two_countries_joins_neither():
    held = [("+33639985501", "a"), ("+330639985501", "b"), ("+34639985501", "c"), ("639985501", "d")]
    assert sorted(map(sorted, sharing_a_phone(held))) == [["a", "b"], ["c"], ["d"]]


def test_a_number_is_found_beside_other_digits():
    assert "0639985501" in {phone for _, _, phone in phones_in("after 18 06 39 98 55 01 - 2 tries")}
