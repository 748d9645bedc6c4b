"""The bytes of a file: docs/format.md and docs/page-bodies.md."""
