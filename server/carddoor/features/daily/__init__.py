"""The daily deal is the same cards for everybody, with one attempt each."""
