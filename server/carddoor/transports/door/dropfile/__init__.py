"""Reading the file in which a BBS describes its caller.

Drop files hold passwords in clear text, and in a damaged file any line may be the password. So
only the fields of `DropFile` leave this package, no message quotes a file, and none is written to.
"""

from carddoor.transports.door.dropfile.caller import DropFile
from carddoor.transports.door.dropfile.reader import read_dropfile

__all__ = ["DropFile", "read_dropfile"]
