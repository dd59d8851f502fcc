"""The daily deal: the same cards for everybody, with one attempt each."""
