"""The corpora that fsel knows by name: two that are built in, and the benchmarks that it downloads."""
