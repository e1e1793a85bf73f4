# Tests of examples and recipes.
