"""What a release promised: its interface, and that its data opens whole. Never weaken these tests.

They know only what a user or a script could know, so no change inside the package touches them.
A later release may add to anything that is recorded here.
"""
