"""Many files as one table: docs/tables.md."""
