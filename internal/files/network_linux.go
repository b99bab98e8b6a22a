package files

import (
	"slices"

	"golang.org/x/sys/unix"
)

func isRemote(dir string) bool {
	const lustre, gpfs, beegfs = 0x0bd00bd0, 0x47504653, 0x19830326
	remote := []uint32{
		unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.AFS_SUPER_MAGIC,
		unix.AFS_FS_MAGIC, unix.CEPH_SUPER_MAGIC, unix.CODA_SUPER_MAGIC, unix.V9FS_MAGIC, lustre, gpfs, beegfs,
	}
	var system unix.Statfs_t
	return unix.Statfs(dir, &system) == nil && slices.Contains(remote, uint32(system.Type))
}
