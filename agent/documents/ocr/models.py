"""PaddleOCR's models, which come in rapidocr's wheel.

They are run here, not by rapidocr, so that a line's angle and its letters' places are known, and OpenCV is not needed.
"""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from agent.errors import DocumentError

_MOST_THREADS = 4


class Model:
    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is read on import
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(os.cpu_count() or 1, _MOST_THREADS)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # leave idle cores to other work
        options.enable_mem_pattern = False  # no two inputs are of one size
        self._session: Any = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, image: Image) -> NDArray[np.float32]:
        planes = np.asarray(image, np.float32).transpose(2, 0, 1)[np.newaxis, ::-1] / 127.5 - 1  # blue comes first
        output: NDArray[np.float32] = self._session.run(None, {self._session.get_inputs()[0].name: planes})[0][0]
        return output


@cache
def model(task: str) -> Model:
    package = find_spec("rapidocr")
    path = (
        Path(package.origin).with_name("models") / f"PP-OCRv6_{task}_small.onnx" if package and package.origin else None
    )
    if not path or not path.exists():
        raise DocumentError("The models that read scans are missing. Install Quire again.")
    return Model(path)
