"""E-mail: cutting an mbox into mails, telling personal mail from bulk, and finding what the sender wrote."""
