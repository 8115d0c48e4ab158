#include "core/redis/Slot.h"

#include <array>

namespace lockscope {
namespace {

/// The lookup table for CRC-16/XMODEM, which qChecksum() does not support.
constexpr auto crcTable = [] {
    std::array<quint16, 256> table{};
    for (int byte = 0; byte < 256; ++byte) {
        auto crc = quint16(byte << 8);
        for (int bit = 0; bit < 8; ++bit)
            crc = quint16((crc & 0x8000) != 0 ? (crc << 1) ^ 0x1021 : crc << 1);
        table[byte] = crc;
    }
    return table;
}();

} // namespace

int computeKeySlot(QByteArrayView key)
{
    if (const qsizetype openBraceIndex = key.indexOf('{'); openBraceIndex >= 0) {
        if (const qsizetype closeBraceIndex = key.indexOf('}', openBraceIndex); closeBraceIndex > openBraceIndex + 1)
            key = key.sliced(openBraceIndex + 1, closeBraceIndex - openBraceIndex - 1);
    }
    quint16 crc = 0;
    for (const char byte : key)
        crc = quint16(crc << 8) ^ crcTable[(crc >> 8) ^ quint8(byte)];
    return crc % slotCount;
}

} // namespace lockscope
