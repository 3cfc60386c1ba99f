"""Runs the module under wasmtime, with no imports and within limits of fuel and memory.

Takes the module's path, and answers one request on each line of standard input.
"""

import sys

from wasmtime import Config, Engine, Func, Instance, Memory, Module, Store

FUEL_PER_REQUEST = 20_000_000_000
MEMORY_BYTES = 256 << 20


def main(path: str) -> None:
    config = Config()
    config.consume_fuel = True
    engine = Engine(config)
    store = Store(engine)
    store.set_limits(memory_size=MEMORY_BYTES)
    exports = Instance(store, Module.from_file(engine, path), []).exports(store)
    memory = exports["memory"]
    buffer, call = exports["stormglass_buffer"], exports["stormglass_call"]
    assert isinstance(memory, Memory)
    assert isinstance(buffer, Func) and isinstance(call, Func)

    for request in sys.stdin.buffer:
        store.set_fuel(FUEL_PER_REQUEST)
        memory.write(store, request, buffer(store, len(request)))
        reply = call(store)
        length = int.from_bytes(memory.read(store, reply, reply + 4), "little")
        response = memory.read(store, reply + 4, reply + 4 + length)
        sys.stdout.buffer.write(response + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])
