add_recipe_test(shape guide/shapes.md)
