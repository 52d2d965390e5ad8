"""match_structs.py PLATFORM DEVICE STRUCTS prints the seconds that PyOpenCL takes to match each
struct, and then the size and the offsets that it found for each.

STRUCTS has a line for each struct: its name, and then `field:type:length` for each field.
"""

import sys
import time

import numpy as np
import pyopencl as cl
import pyopencl.array  # The match would otherwise import it while the clock runs.
from pyopencl import cltypes, tools

platform_name, device_name, path = sys.argv[1:]
device = next(
    device
    for platform in cl.get_platforms()
    if platform.name.strip() == platform_name
    for device in platform.get_devices()
    if device.name.strip() == device_name
)
# This keeps the driver loaded between the contexts that the matches make.
context = cl.Context([device])
matched = {}


def match(name, fields):
    dtype = np.dtype([describe(*field.split(":")) for field in fields])
    # Given a context too, it would miss its own memo, and match each nested struct again.
    dtype, _ = tools.match_dtype_to_c_struct(device, name, dtype)
    return tools.get_or_register_dtype(name, dtype)


def describe(name, element, length):
    dtype = matched[element] if element in matched else getattr(cltypes, element)
    return (name, dtype, (int(length),)) if length else (name, dtype)


# A driver's first build also loads its compiler.
match("WarmUp", ["first:int:"])

with open(path) as file:
    structs = [line.split() for line in file]
start = time.perf_counter()
for name, *fields in structs:
    matched[name] = match(name, fields)
print(time.perf_counter() - start)

for dtype in matched.values():
    print(dtype.itemsize, *(dtype.fields[name][1] for name in dtype.names))
