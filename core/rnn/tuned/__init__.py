"""The fast trainer, in torch. It is tested against `core.textbook.rnn_training`."""
