# Imports a glTF file and exports it again with the default settings. Arguments: the two files.
import sys

import bpy

source, target = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
# Debian 12's Blender 3.4 fails on any mesh with the default shading, for it is older than Debian's NumPy.
bpy.ops.import_scene.gltf(filepath=source, import_shading="SMOOTH")
bpy.ops.export_scene.gltf(filepath=target)
