"""ChatGPT and Claude: both write conversations.json, and only the user's turns are read."""


def node(id, parent, role, *parts, time=1710446733.1, kind="text", **more):
    message = {
        "id": id,
        "author": {"role": role},
        "create_time": time,
        "content": {"content_type": kind, "parts": parts},
    }
    return id, {"id": id, "parent": parent, "message": {**message, **more}}


def test_chatgpt_follows_the_kept_branch(read):
    spoken = {"content_type": "audio_transcription", "text": "And mint?"}
    mapping = [
        ("root", {"parent": None, "message": None}),
        node("a", "root", "user", "I like gardens", kind="user_editable_context"),
        node("b", "a", "user", "Hidden", metadata={"is_visually_hidden_from_conversation": True}),
        node("old", "b", "user", "Abandoned"),
        node("c", "b", "user", {"content_type": "image_asset_pointer"}, "Which herbs?", kind="multimodal_text"),
        node("d", "c", "assistant", "Chives."),
        node("e", "d", "user", spoken, kind="multimodal_text", time=None),
    ]
    conversation = {"id": "c1", "title": None, "current_node": "e", "mapping": dict(mapping)}
    result = read.zip(
        {"conversations-000.json": [conversation, None], "file-abc-cv.txt": "An upload", "user.json": {"id": 1}}
    )
    assert [(message.id, message.text) for message in result.messages] == [("c", "Which herbs?"), ("e", "And mint?")]
    assert (result.chat.kind, result.chat.id, result.chat.stable_ids, result.owners) == ("notes", "c1", True, {"me"})
    assert result.times == ["2024-03-14T22:05:33+02:00"] * 2
    assert [place for place, _ in result.skipped] == ["conversation 2"]


def test_chatgpt_without_a_current_node_and_with_a_loop(read):
    forked = [
        node("a", None, "user", "Root"),
        node("b", "a", "user", "New", time=1710446999),
        node("c", "a", "user", "Old"),
    ]
    looped = [node("x", "y", "user", "X"), node("y", "x", "user", "Y")]
    export = [{"id": "1", "mapping": dict(forked)}, {"id": "2", "current_node": "y", "mapping": dict(looped)}]
    assert read("conversations.json", export).texts == ["Root", "New", "X", "Y"]


def test_claude(read):
    blocks = [{"type": "text", "text": "Which herbs?"}, {"type": "tool_result", "text": "Not typed"}]
    turns = [
        {
            "uuid": "m1",
            "sender": "human",
            "created_at": "2024-03-14T23:05:33.120000Z",
            "text": "Flat",
            "content": blocks,
        },
        {"uuid": "m2", "sender": "assistant", "text": "Chives."},
        {"uuid": "m3", "sender": "human", "created_at": None, "text": "Thanks", "content": []},
        {"uuid": "m4", "sender": "human", "text": "", "attachments": [{"extracted_content": "A document"}]},
    ]
    export = [{"uuid": "c0", "name": "", "chat_messages": []}, {"uuid": "c1", "name": "Herbs", "chat_messages": turns}]
    result = read.zip({"conversations.json": export, "users.json": [{"uuid": "a1"}]})
    assert result.texts == ["Which herbs?", "Thanks"]
    assert result.times == ["2024-03-15T01:05:33+02:00"] * 2
    assert (result.chat.app, result.chat.kind, result.chat.id, result.notices) == ("claude", "notes", "c1", "")
