#pragma once

#include <QByteArrayList>
#include <QHash>

namespace lockscope {

/// Returns the prefix that `key` shares with similar keys: "shop:session:" for "shop:session:9f2c", "job-" for
/// "job-17". It has at most two segments. The result is a view of `key`.
QByteArrayView getKeyFamily(QByteArrayView key);

/// Counts keys by family during a pass, to separate rare families from common ones: a session prefix has thousands of
/// keys, and a lock prefix few. A common family stays common, because a later pass lists only its new keys.
class KeyFamilyCounter {
public:
    /// The maximum number of keys in a rare family, and of families under one first segment.
    static constexpr qsizetype maxFamilySize = 100;

    /// If a pass has at most `unconditionalCount` keys, all are selected, whether they are rare or not.
    explicit KeyFamilyCounter(qsizetype unconditionalCount = 0);

    /// Keys with different values of `tag`, such as their type, are in different families. `weight` is the number of
    /// keys that `key` represents if the pass examines only one partition.
    void addKey(const QByteArray& key, char tag = 0, qsizetype weight = 1);
    /// Ends the pass, and returns its rare keys.
    QByteArrayList takeSelection();
    /// Whether any key has been excluded from a selection.
    bool hasExcludedKeys() const { return m_hasExcludedKeys; }

private:
    struct Family {
        QByteArrayList keys;
        qsizetype weight = 0;

        bool isCommon() const { return weight > maxFamilySize; }
    };
    /// The families that share a first segment.
    struct Root {
        QHash<QByteArray, Family> families;
        bool isCommon = false;
    };

    qsizetype m_unconditionalCount;
    qsizetype m_totalWeight = 0; ///< For the current pass.
    /// The keys of the current pass, while m_totalWeight does not exceed m_unconditionalCount.
    QByteArrayList m_allKeys;
    QHash<QByteArray, Root> m_roots;
    bool m_isSaturated = false; ///< The key names form too many families, so no key counts as rare.
    bool m_hasExcludedKeys = false;
};

} // namespace lockscope
