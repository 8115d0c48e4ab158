#pragma once

#include "core/locks/record/format/Block.h"
#include "core/locks/record/format/Wire.h"

namespace lockscope {

/// The format version that is written. All earlier versions can be read.
constexpr int recordingVersion = 2;

/// Instantiated for Observation, BlockHeader and Keyframe.
template <class T>
EncodedValue encodeValue(const T& value);
template <class T>
std::optional<T> decodeValue(QByteArrayView shape, const TimeValues& times);

/// Converts the `shape` of a T from `version` to recordingVersion. Its times need no conversion. Returns an empty
/// array, which decodeValue() rejects, if `shape` is malformed.
template <class T>
QByteArray upgradeShape(QByteArrayView shape, int version);

/// Serialises the shape and the times into one array. Instantiated for BlockHeader and Keyframe.
template <class T>
QByteArray toBytes(const T& value);
template <class T>
std::optional<T> fromBytes(QByteArrayView bytes, int version);

} // namespace lockscope
