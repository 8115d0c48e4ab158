#pragma once

#include <QString>

namespace lockscope {

/// A change that Redis makes to a Lua value when it converts the value to a reply.
struct ReplyConversion {
    enum class Kind {
        TruncatedFraction, ///< `detail` is the number.
        PrecisionLoss,     ///< `detail` is the number.
        NilInArray,        ///< `detail` is the index of the nil.
        DroppedFields,     ///< `detail` lists the field names.
        FalseToNil,
        TrueToInteger,
        ExtraValues,     ///< The script returned more than one value.
        UnsupportedType, ///< `detail` is the Lua type name.
    };

    Kind kind = Kind::TruncatedFraction;
    QByteArray detail;

    QString formatMessage() const;

    bool operator==(const ReplyConversion&) const = default;
};

} // namespace lockscope
