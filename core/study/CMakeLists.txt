tessera_module(study PUBLIC tessera_recipe)
