#pragma once

#include "core/locks/formats/declarative/DeclarativeNamingScheme.h"

#include <QHash>

namespace lockscope {

/// An immutable set of formats. Any thread can use it.
class FormatRegistry {
public:
    /// Makes getCurrent() return `registry` on this thread for the lifetime of the scope. A null `registry` has no
    /// effect.
    class ThreadScope {
    public:
        explicit ThreadScope(const FormatRegistry* registry);
        ~ThreadScope();
        Q_DISABLE_COPY_MOVE(ThreadScope)

    private:
        const FormatRegistry* m_previous;
    };

    /// Registers `userFormats`, followed by the bundled formats.
    explicit FormatRegistry(const QList<FormatDefinition>& userFormats = {});
    Q_DISABLE_COPY_MOVE(FormatRegistry)

    /// Returns the active registry. The registry, its formats and their ids stay valid until the program exits.
    static const FormatRegistry& getCurrent();
    /// Activates a new registry with `userFormats`. Locks that are already decoded keep their formats until they are
    /// read again.
    static void replaceCurrent(const QList<FormatDefinition>& userFormats);
    /// Returns the registry whose userDefinitions() are `jsonDefinitions`, skipping any that cannot be parsed, for use
    /// with a ThreadScope. It is not activated, so a recording's formats never recognise a live key. It stays valid
    /// until the program exits. Thread-safe.
    static const FormatRegistry& loadRecorded(const QByteArrayList& jsonDefinitions);

    /// The FormatDefinition::sourceJson of each format that is not bundled.
    const QByteArrayList& userDefinitions() const { return m_userDefinitions; }
    /// In matching order: specific formats precede generic ones.
    const FormatList& formats() const { return m_formats; }
    const std::vector<const KeyNamingScheme*>& namingSchemes() const { return m_namingSchemes; }
    /// Returns null if `id` is unknown. Also finds the formats of replaced and recorded registries.
    const Format* findById(QByteArrayView id) const;

    static bool isBundled(const QByteArray& id);

private:
    void addFormat(const FormatDefinition& definition);

    QByteArrayList m_userDefinitions;
    FormatList m_formats;
    DeclarativeNamingScheme m_declarativeScheme;
    std::vector<const KeyNamingScheme*> m_namingSchemes;
    QHash<QByteArrayView, const Format*> m_formatsById;
};

} // namespace lockscope
