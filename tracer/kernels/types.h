// What the path tracer's host and device share, under the rules of shared_types/sky_types.h. Like all files
// here it is valid as C++ and as OpenCL C.
#ifndef TRACER_TYPES_H
#define TRACER_TYPES_H

// On OpenCL its text has been put in front.
#ifndef WELKIN_LIGHT_H
#include <welkin/kernels/welkin_light.h>
#endif

// A link in a tree of boxes. From 0 up it is a node's number. Below that, its complement is 8 times a first
// triangle plus their count, or with a count of 0, 8 times an instance.
#define TRACER_LEAF_SIZE 7
#define TRACER_NO_LINK 0x7fffffff
#define TRACER_SPHERE 0x7ffffffe  // of radius 1, in the place of an instance's tree
#define TRACER_MOST_DEPTH 40      // of each of the two levels

typedef struct WELKIN_ALIGN(16) TracerNode {
  float boxes[12];  // the low and the high corner of each child
  int links[2];
  int pad[2];
} TracerNode;

typedef struct WELKIN_ALIGN(16) TracerTriangle {
  float corner[3], edge1[3], edge2[3];
  int material;
  int normals_at;  // three of them; negative for a flat triangle
  int pad;
} TracerTriangle;

// Transforms are 3x3 rows and then a translation. They are blended over the shutter's time.
typedef struct WELKIN_ALIGN(16) TracerInstance {
  float opening[12], closing[12];
  float inverse[12];  // of the opening one
  int link;
  int material;  // negative to use its triangles' own
  int moves;
  int pad;
} TracerInstance;

#define TRACER_DIFFUSE 0
#define TRACER_METAL 1
#define TRACER_MIRROR 2

typedef struct TracerMaterial {
  float colour[3];
  float roughness;  // GGX's alpha
  int kind;
} TracerMaterial;

// The ground is a level disc. Nothing is seen further along a ray than `reach`.
typedef struct TracerFrame {
  SkyView view;
  float eye[3];
  float ground_centre[3];
  float ground_colour[3];
  float ground_radius;  // 0 for no ground
  float reach;
  float metres_per_unit;  // 0 for no air
  int root;
  int bounces;
} TracerFrame;

typedef struct WELKIN_ALIGN(16) TracerPixel {
  float sum[3];
  float samples;
  // The air in front of the last surface seen here, which is worked out again only for another distance.
  float transmittance[3], inscatter[3];
  float distance;
  float pad;
} TracerPixel;

// clang-format off
#define WELKIN_MEMBERS_TracerNode(M, T) M(T, boxes) M(T, links) M(T, pad)
#define WELKIN_MEMBERS_TracerTriangle(M, T) M(T, corner) M(T, edge1) M(T, edge2) M(T, material) M(T, normals_at) M(T, pad)
#define WELKIN_MEMBERS_TracerInstance(M, T) \
  M(T, opening) M(T, closing) M(T, inverse) M(T, link) M(T, material) M(T, moves) M(T, pad)
#define WELKIN_MEMBERS_TracerMaterial(M, T) M(T, colour) M(T, roughness) M(T, kind)
#define WELKIN_MEMBERS_TracerFrame(M, T) \
  M(T, view) M(T, eye) M(T, ground_centre) M(T, ground_colour) M(T, ground_radius) M(T, reach) \
  M(T, metres_per_unit) M(T, root) M(T, bounces)
#define WELKIN_MEMBERS_TracerPixel(M, T) \
  M(T, sum) M(T, samples) M(T, transmittance) M(T, inscatter) M(T, distance) M(T, pad)
#define TRACER_SHARED_TYPES(X) \
  X(TracerNode) X(TracerTriangle) X(TracerInstance) X(TracerMaterial) X(TracerFrame) X(TracerPixel)
// clang-format on

// A kernel's arguments. It is never stored, so it may hold pointers.
typedef struct {
  welkin_sky_ref sky;
  welkin_tables_ref tables;
  const WELKIN_GLOBAL TracerFrame* frame;
  const WELKIN_GLOBAL TracerNode* nodes;
  const WELKIN_GLOBAL TracerTriangle* triangles;
  const WELKIN_GLOBAL float* normals;
  const WELKIN_GLOBAL TracerInstance* instances;
  const WELKIN_GLOBAL TracerMaterial* materials;
} tracer_world;

#endif
