"""The shipped weights. A checkout also holds the code that trains and exports them."""
