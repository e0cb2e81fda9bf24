"""Every speed figure of docs/performance.md."""
