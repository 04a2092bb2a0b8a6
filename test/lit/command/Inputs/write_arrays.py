"""Write inputs for affine.mlir, good and bad, in the current folder."""

import json
import struct
from pathlib import Path

import numpy as np


def save_safetensors(path, arrays, **changes):
    header, data = {"__metadata__": {"format": "np"}}, b""
    for name, array in arrays.items():
        span = [len(data), len(data) + array.nbytes]
        header[name] = {"dtype": "F32", "shape": array.shape, "data_offsets": span, **changes}
        data += array.tobytes()
    text = json.dumps(header).encode()
    Path(path).write_bytes(struct.pack("<Q", len(text)) + text + data)


x = np.arange(6, dtype=np.float32).reshape(2, 3)
w, b = np.full_like(x, 10), np.full_like(x, 0.5)
weights = {"b": b, "unused": x[0], "params['w']": w}
for name, array in {"x": x, "w": w, "b": b, "a=b": b, "wide": x.astype(float)}.items():
    np.save(name, array)
np.savez("positions", x, w, b)
np.savez_compressed("weights", **weights, title="a spare array need not be of numbers")
np.savez("others", weight=w, bias=b)
save_safetensors("weights.safetensors", weights)

np.save("objects", np.array([None]))
np.save("records", np.zeros(2, "f4,i4"))
np.save("deep", np.zeros((1,) * 17))
save_safetensors("outside.safetensors", weights, data_offsets=[0, 2400])
save_safetensors("tiny.safetensors", weights, dtype="F8_E4M3")
Path("short.npy").write_bytes(Path("x.npy").read_bytes()[:-1])
Path("short.npz").write_bytes(Path("weights.npz").read_bytes()[:-30])
Path("flipped.npz").write_bytes(
    Path("positions.npz").read_bytes().replace(w.tobytes(), b.tobytes())
)
