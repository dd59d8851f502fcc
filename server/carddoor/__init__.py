"""Card Door: TriPeaks and Back-house Solitaire over SSH and as a BBS door.

The public interface is the commands, their settings and their JSON. These modules are internal.
"""
