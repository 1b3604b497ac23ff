"""Tasks on Dask's arrays. A graph holds only tasks, so each worker opens its own device."""
