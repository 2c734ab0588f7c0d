"""The best forms where none is perfect: the trade-off between complexity and errors."""
