# Rigs and poses a small body, and exports it with each of the usual slips. Argument: the folder to write to.
import math
import sys

import bpy

folder = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.object.armature_add(location=(0.5, 0, 0), rotation=(0, 0, 0.4))
rig = bpy.context.object
rig.scale = (0.5, 0.5, 0.5)
bpy.ops.object.mode_set(mode="EDIT")
for i in range(1, 6):
    parent = rig.data.edit_bones[-1]
    bone = rig.data.edit_bones.new("Bone")
    bone.head, bone.tail, bone.parent = parent.tail, (0, 0.2 * i, i + 1), parent
bpy.ops.object.mode_set(mode="OBJECT")
rig.animation_data_create()

bpy.ops.mesh.primitive_cube_add()
body = bpy.context.object
body.parent = rig
body.modifiers.new("Skin", "ARMATURE").object = rig
for bone in rig.data.bones:
    body.vertex_groups.new(name=bone.name).add(range(8), 0.1, "REPLACE")


def pose(name, bones, angle, frames=(1,)):
    action = rig.animation_data.action = bpy.data.actions.new(name)
    action.use_fake_user = True
    for bone in (rig.pose.bones[i] for i in bones):
        bone.rotation_quaternion = (math.cos(angle), math.sin(angle), 0, 0)
        bone.location = (0, 0 if bone.parent else angle, 0)
        for frame in frames:
            bone.keyframe_insert("rotation_quaternion", frame=frame)
            bone.keyframe_insert("location", frame=frame)
    return action


first = pose("Gaze@0", [5], 0.3)
pose("Gaze@0,5", [5], 0)
pose("Gaze@1", [5], -0.3, frames=(1, 10))
pose("Tail@0", [4], 0.1)
pose("Tail@1", [4], -0.1)
sit = pose("Sit", [0, 1, 2, 3], 0.2)

# A second action of the same name, which Blender numbers.
body.shape_key_add(name="Basis")
smile = body.shape_key_add(name="Smile")
smile.data[0].co.x += 1
smile.value = 1
smile.keyframe_insert("value", frame=1)
keys = body.data.shape_keys.animation_data
keys.action.name = "Gaze@1"


def export(name, *shown, **settings):
    for bone in rig.pose.bones:
        bone.matrix_basis.identity()
    for action in shown or [sit]:
        rig.animation_data.action = action
        bpy.context.scene.frame_set(1)
    known = bpy.ops.export_scene.gltf.get_rna_type().properties.keys()
    settings = {key: value for key, value in settings.items() if key in known}
    bpy.ops.export_scene.gltf(filepath=f"{folder}/{name}.glb", **settings)


export("slider-up")
# What Stash does.
track = keys.nla_tracks.new()
track.name, track.mute = "[Action Stash]", True
track.strips.new("Smile", 1, keys.action)
keys.action = None
smile.value = 0

# Where two settings are given, the second is Blender 4's.
current_frame = {"export_current_frame": True, "export_rest_position_armature": False}
export("clean")
export("no-sampling", export_force_sampling=False)
export("current-frame", **current_frame)
export("current-frame-no-sampling", export_force_sampling=False, **current_frame)
export("no-reset", export_reset_pose_bones=False)
export("first-active", sit, first)
export("merged", export_nla_strips=False, export_animation_mode="ACTIVE_ACTIONS")
export("no-skin", export_skins=False)
export("all-weights", export_all_influences=True)
