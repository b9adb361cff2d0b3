"""Changes to the values of an input. The drawer then brings them back within the constraints."""
