"""The product, timed beside the usual Django ways. See docs/performance.md."""
