"""The lab's diagrams: data in, HTML or a figure out."""
