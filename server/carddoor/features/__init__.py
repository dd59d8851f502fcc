"""Each feature has one folder here. `carddoor.hooks` lists them, and the core imports none."""
