#pragma once

#include <QString>

#include <expected>

namespace lockscope {

struct Error {
    enum class Kind {
        Invalid,        ///< The input is invalid or exceeds a limit.
        NotSent,        ///< The request was not sent to the server.
        Rejected,       ///< The server or a client-side guard rejected the request.
        OutcomeUnknown, ///< The request was sent, but the reply was lost. Never resend a write.
    };

    Kind kind = Kind::Invalid;
    QString message; ///< User-visible text that names the cause. Never contains a password.

    bool operator==(const Error&) const = default;
};

template <class T>
using Result = std::expected<T, Error>;

inline std::unexpected<Error> fail(Error error)
{
    return std::unexpected(std::move(error));
}

inline std::unexpected<Error> fail(QString message, Error::Kind kind = Error::Kind::Invalid)
{
    return fail(Error{kind, std::move(message)});
}

} // namespace lockscope
