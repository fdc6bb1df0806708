"""The rules, as inline C functions over one struct. Start reading at `turn.pxd`."""
