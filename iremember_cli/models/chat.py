"""Any chat GGUF as a yes-or-no scorer. Invariant: no part of a question becomes a special token.

Nothing is generated: the answer is read from the logits of the first token of the reply.
"""

import ctypes
import weakref
from datetime import date
from pathlib import Path

import llama_cpp
import numpy as np
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from iremember_cli.errors import ModelError
from iremember_cli.models import runtime

CONTEXT_TOKENS = 2048
_SLOT = "QUESTIONSLOT"
# llama.cpp matches some added tokens, such as Qwen's <think>, even in plain text.
_NO_BRACKETS = str.maketrans("<>[]｜", "()()|")


class _UndatedFormatter(Jinja2ChatFormatter):
    @staticmethod
    def strftime_now(f: str) -> str:
        """Some templates tell the model today's date, which would make a score depend on the day."""
        return date(2026, 1, 1).strftime(f)


class ChatModel:
    def __init__(self, path: Path, preamble: str) -> None:
        """`preamble` comes before every question, and is read only once."""
        self._path = path
        self._model = runtime.load_model(path)
        self._contexts: list[llama_cpp.llama_context_p] = []
        weakref.finalize(self, _release, self._contexts, self._model)
        vocabulary = llama_cpp.llama_model_get_vocab(self._model)
        assert vocabulary is not None
        self._vocabulary = vocabulary
        opening, closing = self._conversation(preamble)
        self._opening, self._closing = self._tokens(opening, special=True), self._tokens(closing, special=True)
        first = llama_cpp.llama_vocab_bos(vocabulary)
        if llama_cpp.llama_vocab_get_add_bos(vocabulary) and self._opening[:1] != [first]:
            self._opening.insert(0, first)
        self._yes, self._no = ([self._tokens(word)[0] for word in words] for words in (("Yes", "yes"), ("No", "no")))
        self._context = self._start()
        self._opened = False

    def log_odds(self, question: str) -> float:
        """How much likelier the reply "Yes" is than "No". The start of a question too long for the context is cut."""
        memory = llama_cpp.llama_get_memory(self._context)
        assert memory is not None
        # A recurrent model cannot step back, and reads the opening again.
        if not (self._opened and llama_cpp.llama_memory_seq_rm(memory, 0, len(self._opening), -1)):
            llama_cpp.llama_memory_clear(memory, True)
            self._read(self._opening)
            self._opened = True
        room = CONTEXT_TOKENS - len(self._opening) - len(self._closing)
        self._read(self.question_tokens(question)[-room:] + self._closing)
        logits = llama_cpp.llama_get_logits_ith(self._context, -1)
        yes, no = (np.logaddexp.reduce([logits[token] for token in tokens]) for tokens in (self._yes, self._no))
        return float(yes - no)

    def question_tokens(self, question: str) -> list[int]:
        return self._tokens(question.translate(_NO_BRACKETS))

    def _conversation(self, preamble: str) -> tuple[str, str]:
        """The text before and after the question, by the model's own template. Not every one has a system role."""
        template = llama_cpp.llama_model_chat_template(self._model, None)
        if not template:
            raise ModelError(f"{self._path} has no chat template. A judge must be a chat or instruct model.")
        messages: list[llama_cpp.ChatCompletionRequestMessage] = [{"role": "user", "content": preamble + _SLOT}]
        last, first = (
            llama_cpp.llama_vocab_get_text(self._vocabulary, token).decode() if token >= 0 else ""
            for token in (llama_cpp.llama_vocab_eos(self._vocabulary), llama_cpp.llama_vocab_bos(self._vocabulary))
        )
        try:
            formatter = _UndatedFormatter(template.decode(), eos_token=last, bos_token=first)
            opening, closing = formatter(messages=messages, enable_thinking=False).prompt.split(_SLOT)
        except Exception as error:  # a template is a program, and can fail in any way
            raise ModelError(f"The chat template of {self._path} fails ({error}). Choose another judge.") from error
        return opening, closing

    def _start(self) -> llama_cpp.llama_context_p:
        settings = llama_cpp.llama_context_default_params()
        settings.n_ctx = settings.n_batch = CONTEXT_TOKENS
        settings.n_threads = settings.n_threads_batch = runtime.thread_count()
        context: llama_cpp.llama_context_p | None = llama_cpp.llama_init_from_model(self._model, settings)
        if not context:
            raise ModelError(f"llama.cpp cannot start {self._path}. Free some memory, or choose a smaller judge.")
        self._contexts.append(context)
        return context

    def _tokens(self, text: str, *, special: bool = False) -> list[int]:
        data = text.encode("utf-8", "replace")
        ids = (ctypes.c_int32 * (len(data) + 1))()
        return list(ids[: llama_cpp.llama_tokenize(self._vocabulary, data, len(data), ids, len(ids), False, special)])

    def _read(self, tokens: list[int]) -> None:
        ids = (ctypes.c_int32 * len(tokens))(*tokens)
        if status := llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(ids, len(ids))):
            raise ModelError(f"llama.cpp failed to run {self._path} (status {status}). Choose another judge.")


def _release(contexts: list[llama_cpp.llama_context_p], model: llama_cpp.llama_model_p) -> None:
    for context in contexts:
        llama_cpp.llama_free(context)
    llama_cpp.llama_model_free(model)
