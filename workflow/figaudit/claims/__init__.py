"""Text to claims: split into statements, link words to the figure, parse into the algebra."""
