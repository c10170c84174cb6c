"""What the labs share."""

LABS = {"regression": "Regression", "embeddings": "Embeddings", "rnn": "Character RNN"}
