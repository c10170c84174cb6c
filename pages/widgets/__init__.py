"""What pages are built from: controls, sentences, uploads, the training panel and the plot."""
