"""One rule for each kind of claim. A rule turns a clause into readings in the algebra, and never judges them."""
