"""The real hosts and peers, on machines, disks and a network in memory."""
