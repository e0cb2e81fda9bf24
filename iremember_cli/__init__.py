"""iRemember: a local, encrypted memory of the people in your journal and chats."""
