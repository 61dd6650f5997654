"""Engines that match meaning, with a small embedding model. Its vectors are cached in the temporary folder."""

import hashlib
import sqlite3
import tempfile
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from lexical import Scores
from numpy.typing import NDArray
from onnxruntime import InferenceSession
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
# No text needs more characters than this to fill a token, and the rest needn't be tokenized.
CHARACTERS_PER_TOKEN = 8

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self) -> None:
        self.session = InferenceSession(hf_hub_download(MODEL, "onnx/model_quantized.onnx"))
        self.tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.cache = sqlite3.connect(Path(tempfile.gettempdir(), "gigamind-validity.db"))
        self.cache.execute("create table if not exists vectors (key primary key, vector)")

    def embed(self, texts: list[str], tokens: int = 256) -> Vectors:
        """A vector for the first so many tokens of each text."""
        with self.cache:
            return np.array([self.embed_one(text, tokens) for text in texts])

    def embed_one(self, text: str, tokens: int) -> Vectors:
        *opening, end_token = self.tokenizer.encode(text[: tokens * CHARACTERS_PER_TOKEN]).ids
        ids = np.array([[*opening[: tokens - 1], end_token]])
        key = hashlib.sha1(ids.tobytes()).digest()
        if row := self.cache.execute("select vector from vectors where key = ?", [key]).fetchone():
            return np.frombuffer(row[0], np.float32)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector: Vectors = self.session.run(None, inputs)[0][0].mean(0)
        self.cache.execute("insert into vectors values (?, ?)", [key, vector.tobytes()])
        return vector


def cosines(queries: Vectors, texts: Vectors) -> Scores:
    """Raised by 2, since a score of 0 or less would mean no match."""
    return np.asarray(to_unit_length(queries) @ to_unit_length(texts).T + 2)


def to_unit_length(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
