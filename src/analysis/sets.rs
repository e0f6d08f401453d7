//! Union-find, for putting cells into groups.

/// Members are numbered from 0 as they are added.
pub type Member = u32;

/// Holds, for each member, another of its group that is nearer to the root. The root of a group is
/// its lowest member.
#[derive(Default)]
pub struct DisjointSets(Vec<Member>);

impl DisjointSets {
    #[cfg(feature = "app")]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self) -> Member {
        let member = self.0.len() as Member;
        self.0.push(member);
        member
    }

    pub fn root(&mut self, mut member: Member) -> Member {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub fn join(&mut self, a: Member, b: Member) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }

    pub fn are_together(&mut self, members: impl Iterator<Item = Member>) -> bool {
        let mut roots = members.map(|member| self.root(member));
        roots.next().is_none_or(|first| roots.all(|root| root == first))
    }
}
