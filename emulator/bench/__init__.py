"""The benchmark: the real firmware as a process, beside its floors. See docs/benchmark.md."""
