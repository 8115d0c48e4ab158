#pragma once

#include "core/locks/record/format/Wire.h"

#include <QString>

#include <memory>
#include <optional>
#include <ranges>
#include <variant>

/// Maps C++ values to the tagged encoding of Wire.h. These templates are slow to compile: include this only in a .cpp.
///
/// A `Schema` has these overloads:
/// - `visitFields(T& value, auto& field)` calls `field(tag, member)` for each stored member, in ascending order of tag.
/// - `getAlternativeTag(std::type_identity<T>)` is the tag of T as an alternative of a variant.
/// - `encodeScalar(T)` gives the qint64 or QByteArray that stands for an enumerator or another scalar, and
///   `decodeScalar(stored, T&)` does the reverse, or returns false. Enums need only the first.
///
/// A field that is zero, false, null or empty is not written. The reader clears the member for such a field if the
/// writer's schema had its tag, and otherwise leaves the member's default value.
namespace lockscope::codec {

/// Marks a member in epoch milliseconds, which advances nearly in step with the Instant before it.
struct WallTime {
    qint64& epochMs;
};

template <class T, template <class...> class Template>
constexpr bool isInstanceOf = false;
template <template <class...> class Template, class... Arguments>
constexpr bool isInstanceOf<Template<Arguments...>, Template> = true;

template <class T>
concept Nullable = isInstanceOf<T, std::optional> || isInstanceOf<T, std::shared_ptr>;
template <class T>
concept Text = std::is_same_v<T, QByteArray> || std::is_same_v<T, QString>;
template <class T>
concept Map = requires { typename T::mapped_type; };
template <class T, class Schema>
concept Scalar = !std::is_integral_v<T> && !Text<T> && requires(const T& value) { Schema::encodeScalar(value); };

template <class Schema>
class Encoder {
public:
    template <class T>
    static EncodedValue encodeStruct(const T& value)
    {
        Encoder encoder;
        encoder.writeFields(value);
        return encoder.m_writer.takeResult();
    }

    /// Called by Schema::visitFields().
    template <class T>
    void operator()(int tag, const T& member)
    {
        Q_ASSERT_X(tag > m_lastTag, "Encoder", "The tags of a struct must be positive and in ascending order");
        m_lastTag = tag;
        writeUnlessZero(tag, member);
    }

private:
    template <class T>
    void writeUnlessZero(int tag, const T& value)
    {
        if constexpr (Nullable<T>) {
            if (value)
                writeValue(tag, *value);
        } else if constexpr (Scalar<T, Schema>) {
            writeUnlessZero(tag, Schema::encodeScalar(value));
        } else {
            bool isZero = false;
            if constexpr (std::is_integral_v<T>)
                isZero = value == T();
            else if constexpr (Text<T>)
                isZero = value.isNull();
            else if constexpr (requires(T list) { list.clear(); })
                isZero = value.empty();
            if (!isZero)
                writeValue(tag, value);
        }
    }

    template <class T>
    void writeValue(int tag, const T& value)
    {
        if constexpr (std::is_integral_v<T>) {
            m_writer.writeNumber(tag, qint64(value));
        } else if constexpr (std::is_same_v<T, QByteArray>) {
            m_writer.writeBytes(tag, value);
        } else if constexpr (std::is_same_v<T, QString>) {
            m_writer.writeBytes(tag, value.toUtf8());
        } else if constexpr (std::is_same_v<T, Millis>) {
            m_writer.writeDuration(tag, value);
        } else if constexpr (std::is_same_v<T, Instant>) {
            m_writer.writeSteadyTime(tag, value);
        } else if constexpr (std::is_same_v<T, WallTime>) {
            m_writer.writeWallTime(tag, value.epochMs);
        } else if constexpr (Scalar<T, Schema>) {
            writeValue(tag, Schema::encodeScalar(value));
        } else if constexpr (isInstanceOf<T, std::shared_ptr>) { // An element of a container, which is never null.
            writeValue(tag, *value);
        } else if constexpr (isInstanceOf<T, std::pair>) {
            writePair(tag, value.first, value.second);
        } else if constexpr (isInstanceOf<T, std::variant>) {
            m_writer.writeKey(tag, WireType::Struct);
            std::visit([this](const auto& alternative) { this->writeAlternative(alternative); }, value);
            m_writer.writeKey(0, WireType::End);
        } else if constexpr (std::ranges::range<T>) {
            m_writer.writeKey(tag, WireType::List);
            for (auto element = value.begin(); element != value.end(); ++element) {
                if constexpr (Map<T>)
                    writePair(0, element.key(), *element);
                else
                    writeValue(0, *element);
            }
            m_writer.writeKey(0, WireType::End);
        } else {
            m_writer.writeKey(tag, WireType::Struct);
            writeFields(value);
        }
    }

    template <class T>
    void writeFields(const T& value)
    {
        const int outerTag = std::exchange(m_lastTag, 0);
        m_schema.visitFields(const_cast<T&>(value), *this);
        m_writer.writeKey(std::exchange(m_lastTag, outerTag), WireType::End);
    }

    template <class T>
    void writeAlternative(const T& value)
    {
        writeValue(Schema::getAlternativeTag(std::type_identity<T>()), value);
    }

    void writePair(int tag, const auto& first, const auto& second)
    {
        m_writer.writeKey(tag, WireType::Struct);
        writeUnlessZero(1, first);
        writeUnlessZero(2, second);
        m_writer.writeKey(2, WireType::End);
    }

    Schema m_schema;
    WireWriter m_writer;
    int m_lastTag = 0; ///< The last tag in the struct that is being written.
};

template <class Schema>
class Decoder {
public:
    /// Returns nullopt if the input is malformed, or has an enumerator or an alternative that `Schema` lacks.
    template <class T>
    static std::optional<T> decodeStruct(QByteArrayView shape, const TimeValues& times)
    {
        Decoder decoder(shape, times);
        std::optional<T> value(std::in_place);
        Schema::visitFields(*value, decoder);
        if (!decoder.m_reader.finishReading())
            value.reset();
        return value;
    }

    /// Called by Schema::visitFields().
    void operator()(int tag, auto&& member)
    {
        while (!m_reader.isAtEnd() && m_reader.getTag() < tag)
            m_reader.skipField();
        if (!m_reader.isAtEnd() && m_reader.getTag() == tag)
            readValue(member);
        else if (m_reader.getTag() >= tag)
            clearValue(member);
    }

private:
    Decoder(QByteArrayView shape, const TimeValues& times)
        : m_reader(shape, times)
    {
    }

    template <class T>
    void clearValue(T& value)
    {
        if constexpr (Scalar<T, Schema>)
            assignScalar(decltype(Schema::encodeScalar(value))(), value);
        else if constexpr (std::is_integral_v<T> || Nullable<T> || requires { value.clear(); })
            value = T();
    }

    template <class T>
    void readValue(T& value)
    {
        if constexpr (std::is_integral_v<T>) {
            value = T(m_reader.readNumber());
        } else if constexpr (std::is_same_v<T, QByteArray>) {
            value = m_reader.readBytes().toByteArray();
        } else if constexpr (std::is_same_v<T, QString>) {
            value = QString::fromUtf8(m_reader.readBytes());
        } else if constexpr (std::is_same_v<T, Millis>) {
            value = m_reader.readDuration();
        } else if constexpr (std::is_same_v<T, Instant>) {
            value = m_reader.readSteadyTime();
        } else if constexpr (std::is_same_v<T, WallTime>) {
            value.epochMs = m_reader.readWallTime();
        } else if constexpr (Scalar<T, Schema>) {
            assignScalar(readNewValue<decltype(Schema::encodeScalar(value))>(), value);
        } else if constexpr (isInstanceOf<T, std::optional>) {
            readValue(value.emplace());
        } else if constexpr (isInstanceOf<T, std::shared_ptr>) {
            const auto pointee = std::make_shared<std::remove_const_t<typename T::element_type>>();
            readValue(*pointee);
            value = pointee;
        } else if constexpr (std::ranges::range<T>) {
            m_reader.enterContainer(WireType::List);
            clearValue(value);
            for (qsizetype index = 0; !m_reader.isAtEnd(); ++index)
                readElement(value, index);
            m_reader.leaveContainer();
        } else {
            m_reader.enterContainer(WireType::Struct);
            readFields(value);
            m_reader.leaveContainer();
        }
    }

    template <class T>
    T readNewValue()
    {
        T value{};
        readValue(value);
        return value;
    }

    template <class T>
    void readElement(T& container, qsizetype index)
    {
        if constexpr (Map<T>) {
            auto [key, mappedValue] = readNewValue<std::pair<typename T::key_type, typename T::mapped_type>>();
            container[key] = std::move(mappedValue);
        } else if constexpr (requires { typename T::key_type; }) {
            container.insert(readNewValue<typename T::key_type>());
        } else if constexpr (requires { container.emplaceBack(); }) {
            readValue(container.emplaceBack());
        } else {
            index < std::ssize(container) ? readValue(container.at(index)) : m_reader.skipField();
        }
    }

    void readFields(auto& value) { Schema::visitFields(value, *this); }

    template <class First, class Second>
    void readFields(std::pair<First, Second>& pair)
    {
        (*this)(1, pair.first);
        (*this)(2, pair.second);
    }

    template <class... T>
    void readFields(std::variant<T...>& value)
    {
        const int tag = m_reader.getTag();
        if (!((tag == Schema::getAlternativeTag(std::type_identity<T>())
               && (readValue(value.template emplace<T>()), true))
              || ...))
            m_reader.reject();
    }

    template <class T>
    void assignScalar(const auto& storedValue, T& value)
    {
        if constexpr (std::is_enum_v<T>) {
            constexpr int maxEnumeratorCount = 128;
            for (int candidate = 0; storedValue >= 0 && candidate < maxEnumeratorCount; ++candidate) {
                if (Schema::encodeScalar(T(candidate)) == storedValue) {
                    value = T(candidate);
                    return;
                }
            }
            m_reader.reject();
        } else if (!Schema::decodeScalar(storedValue, value)) {
            m_reader.reject();
        }
    }

    WireReader m_reader;
};

} // namespace lockscope::codec
