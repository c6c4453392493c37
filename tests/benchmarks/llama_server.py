"""Serves a GGUF file with llama.cpp on loopback, printing the address. It runs until its input closes."""

import sys

import xllamacpp


def main(path, window="8192"):
    params = xllamacpp.CommonParams()
    params.model.path = path
    params.n_ctx = int(window)
    params.n_parallel = 1
    params.hostnames = ["127.0.0.1"]
    params.port = 0
    params.sampling.temp = 0
    params.n_predict = 60  # beyond its trained window the model rambles
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 2
    server = xllamacpp.Server(params)
    print(server.listening_address, flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main(*sys.argv[1:])
