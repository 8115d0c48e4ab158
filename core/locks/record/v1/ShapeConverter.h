#pragma once

#include <QByteArray>

/// Version 1 of the recording, which stored members by position. This directory is frozen: it depends on no type of the
/// inspector, and only core/record/format/Serialization.cpp includes it.
namespace lockscope::v1 {

enum class RootType { Observation, BlockHeader, Keyframe };

/// Converts a positional `shape` to the tagged encoding. The member or alternative at index N gets the tag N + 1.
/// Returns an empty array if `shape` is malformed.
QByteArray convertShape(QByteArrayView shape, RootType rootType);

} // namespace lockscope::v1
