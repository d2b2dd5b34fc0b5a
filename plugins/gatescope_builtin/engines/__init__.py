"""One engine for each way of reaching a verdict."""
