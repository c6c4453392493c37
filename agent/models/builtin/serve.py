"""The child process: llama.cpp's own server, on loopback. It prints its address and runs until its input ends."""

import json
import os

from agent import processes

_CPU_BATCH = 128  # progress is reported, and Stop is noticed, between batches


def main() -> None:
    from_parent, to_parent = processes.become_child()
    order = json.loads(from_parent.readline())  # not arguments, where other users could read the key

    import xllamacpp

    params = xllamacpp.CommonParams()  # by default it puts as many layers on a GPU as fit
    params.model.path = order["path"]
    params.n_ctx = order["window"]
    params.n_parallel = 1
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [order["key"]]
    params.ui = params.endpoint_slots = False
    params.cache_ram_mib = 1024
    params.verbosity = 1  # errors only: never a prompt
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = order["threads"]
    cpu = xllamacpp.ggml_backend_dev_type.GGML_BACKEND_DEVICE_TYPE_CPU
    if all(device["type"] == cpu for device in xllamacpp.get_device_info()):
        params.n_batch = params.n_ubatch = _CPU_BATCH
    server = xllamacpp.Server(params)
    to_parent.write(f"{server.listening_address}\n".encode())
    to_parent.flush()
    from_parent.read()
    os._exit(0)


if __name__ == "__main__":
    main()
