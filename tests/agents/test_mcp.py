"""`irem mcp` as a subprocess, driven by the SDK's own client."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, StdioServerParameters

READING = {"ask", "people", "profile", "timeline", "commitments", "brief", "recap", "today"}


def converse(irem, flags, calls, mode="auto"):
    """The tools on offer by name, and the result of each (tool, arguments)."""

    async def run():
        command, *args = irem.argv("mcp", *flags)
        async with Client(StdioServerParameters(command=command, args=args, env=irem.env), mode=mode) as client:
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return tools, [await client.call_tool(*call) for call in calls]

    return asyncio.run(run())


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_by_default_it_only_reads_and_is_discreet(life, secrets, mode):
    calls = [
        ("ask", {"question": "is it better with my sister?", "since": "2024-01-01", "until": "2024-06-01"}),
        ("ask", {"question": "what medication do I take?", "limit": 100}),
        ("people", {}),
        ("profile", {"person": "Ottilie"}),
        ("timeline", {"person": "Ottilie", "since": "2024-03-01"}),
        ("commitments", {"include_closed": True}),
    ]
    tools, results = converse(life, [], calls, mode)
    assert set(tools) == READING
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools.values())
    assert [result.content for result in results if result.is_error] == []
    trend, _, people, profile, timeline, commitments = (result.structured_content for result in results)
    assert trend["person"]["name"] == profile["name"] == people["people"][0]["name"] == "Ottilie"
    assert trend["citations"] and timeline["timeline"][0]["from"] >= "2024-03-01"
    assert any("photos" in commitment["text"] for commitment in commitments["commitments"])
    assert not [word for words in secrets.values() for word in words if word in repr(results).lower()]


def test_briefs_recaps_and_reminders_are_as_discreet(life, secrets):
    calls = [("brief", {"person": "Ottilie"}), ("recap", {"period": "2024"}), ("today", {})]
    brief, recap, today = (result.structured_content for result in converse(life, [], calls)[1])
    assert (brief["person"]["name"], recap["kind"], "items" in today) == ("Ottilie", "recap", True)
    assert brief["citations"] and recap["citations"]
    assert not [word for words in secrets.values() for word in words if word in repr((brief, recap, today)).lower()]


def test_flags_add_notes_muted_people_and_sensitive_memories(life):
    calls = [
        ("remember", {"note": "The bicycle is in the cellar. Ottilie votes communist.", "day": "2024-05-26"}),
        ("ask", {"question": "where is the bicycle?"}),
        ("ask", {"question": "do I take lithium?"}),
        ("profile", {"person": "Bastien"}),
    ]
    tools, results = converse(life, ["--allow-write", "--include-sensitive", "--include-muted"], calls)
    noted, bicycle, medication, muted = (result.structured_content for result in results)
    assert set(tools) == READING | {"remember"}
    assert not tools["remember"].annotations.read_only_hint
    assert (noted["new"], noted["withheld"]) == (1, 1)
    assert bicycle["citations"][0]["at"].startswith("2024-05-26")
    assert "lithium" in medication["citations"][0]["text"]
    assert muted["muted"]


def test_mistakes_are_explained_and_the_server_goes_on(life):
    calls = [
        ("profile", {"person": "Otilye Zz"}),
        ("timeline", {"person": "Ottilie", "since": "2024-05-01", "until": "2024-01-01"}),
        ("timeline", {"person": "Ottilie", "since": "last spring"}),
        ("ask", {"question": "hello", "limit": 0}),
        ("remember", {"note": "Nothing."}),
        ("people", {}),
    ]
    *failures, people = converse(life, [], calls)[1]
    assert all(failure.is_error for failure in failures) and not people.is_error
    for failure, cause in zip(
        failures, ("Nobody is called", "after its end", "since", "limit", "Unknown"), strict=True
    ):
        assert cause in failure.content[0].text


def test_standard_output_is_only_protocol_and_nothing_is_logged(life):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    requests = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "ask", "arguments": {"question": "where is the piano?"}}},
        {"id": 3, "method": "tools/call", "params": {"name": "profile", "arguments": {"person": "Nobody Atall"}}},
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(life.argv("mcp"), env=life.env, encoding="utf-8", **pipes) as server:
        for request in requests:
            print(json.dumps({"jsonrpc": "2.0", **request}), file=server.stdin, flush=True)
            if "id" in request:
                assert json.loads(server.stdout.readline())["id"] == request["id"]
        assert server.communicate() == ("", "")
    assert server.returncode == 0


def test_a_locked_store_stops_it_before_any_output(life):
    done = life("mcp", status=4, IREM_PASSPHRASE="")
    assert done.stdout == "" and "IREM_PASSPHRASE" in done.stderr
