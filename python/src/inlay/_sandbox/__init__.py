"""Runs decoders: docs/decoder-abi.md."""
