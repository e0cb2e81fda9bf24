"""Evidence from one word of a name: could two spellings be the same given name or surname?"""
