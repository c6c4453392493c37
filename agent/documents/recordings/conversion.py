"""Rewrites OpenAI's published Whisper weights for CTranslate2, whose own converter needs PyTorch. Runs in a worker."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import WhisperSpec
from safetensors import safe_open
from tokenizers import Tokenizer

from agent.errors import DocumentError

Spec = Any
Read = Callable[[str], np.ndarray]

_HEAD_WIDTH = 64


def convert(source: Path, target: Path) -> None:
    """In 8 bits, which is smaller and faster. `target` appears whole or not at all, and `source` is then deleted."""
    with safe_open(source / "model.safetensors", "numpy") as weights:
        spec = _network(weights.keys(), lambda name: weights.get_tensor(f"model.{name}"))
    numbers = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    spec.register_vocabulary(sorted(numbers, key=numbers.__getitem__))
    generation = json.loads((source / "generation_config.json").read_bytes())
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.validate()
    spec.optimize("int8_float32")
    try:
        (partial := source / "converted").mkdir(exist_ok=True)
        spec.save(str(partial))
        for name in ("tokenizer.json", "preprocessor_config.json"):
            shutil.copyfile(source / name, partial / name)
        partial.replace(target)
    except OSError as error:
        raise DocumentError(f"The speech model could not be saved in {target.parent}: {error.strerror}.") from None
    shutil.rmtree(source, ignore_errors=True)


def _network(names: list[str], read: Read) -> Spec:
    def depth(half: str) -> int:
        return sum(name.startswith(f"model.{half}") and name.endswith("fc1.bias") for name in names)

    heads = len(read("encoder.conv1.bias")) // _HEAD_WIDTH
    spec = WhisperSpec(depth("encoder"), heads, depth("decoder"), heads)
    _linear(spec.encoder.conv1, read, "encoder.conv1")
    _linear(spec.encoder.conv2, read, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = read("decoder.embed_tokens.weight")
    for name, half in (("encoder", spec.encoder), ("decoder", spec.decoder)):
        half.position_encodings.encodings = read(f"{name}.embed_positions.weight")
        _norm(half.layer_norm, read, f"{name}.layer_norm")
        for number, layer in enumerate(half.layer):
            at = f"{name}.layers.{number}"
            _attention(layer.self_attention, read, f"{at}.self_attn", "q k v", "out")
            if name == "decoder":
                _attention(layer.attention, read, f"{at}.encoder_attn", "q", "k v", "out")
            _norm(layer.ffn.layer_norm, read, f"{at}.final_layer_norm")
            _linear(layer.ffn.linear_0, read, f"{at}.fc1")
            _linear(layer.ffn.linear_1, read, f"{at}.fc2")
    return spec


def _attention(spec: Spec, read: Read, name: str, *groups: str) -> None:
    """Each group names the projections that CTranslate2 does as one."""
    _norm(spec.layer_norm, read, f"{name}_layer_norm")
    for linear, group in zip(spec.linear, groups, strict=True):
        _linear(linear, read, *(f"{name}.{part}_proj" for part in group.split()))


def _linear(spec: Spec, read: Read, *names: str) -> None:
    spec.weight = np.concatenate([read(f"{name}.weight") for name in names])
    no_bias = np.zeros(len(spec.weight) // len(names), spec.weight.dtype)
    spec.bias = np.concatenate([no_bias if name.endswith("k_proj") else read(f"{name}.bias") for name in names])


def _norm(spec: Spec, read: Read, name: str) -> None:
    spec.gamma, spec.beta = read(f"{name}.weight"), read(f"{name}.bias")
