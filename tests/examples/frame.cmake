add_recipe_test(frame guide/frames.md)
