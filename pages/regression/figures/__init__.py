"""The regression lab's Plotly figures: data in, figure out."""
