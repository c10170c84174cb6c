"""What a lab declares, and the frame that turns that into a page with a link."""
