"""The character RNN lab."""
